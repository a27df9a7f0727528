import pytest


@pytest.fixture
def small_parts(monkeypatch):
    """Parts of 100 deals, so that a survey of several costs little."""
    pytest.importorskip("pyarrow")
    monkeypatch.setattr("simple_simon._survey.folder.PART_SIZE", 100)


@pytest.fixture
def rows():
    """Reads a folder as other programs do."""
    parquet = pytest.importorskip("pyarrow.parquet")
    return lambda folder: parquet.read_table(folder).to_pylist()


@pytest.fixture
def assert_each_deal_once(rows):
    def check(folder, first, last):
        assert [row["deal"] for row in rows(folder)] == [str(n) for n in range(first, last + 1)]

    return check


@pytest.fixture
def snapshot():
    return lambda folder: {
        path.name: path.is_file() and path.read_bytes()
        for path in folder.iterdir()
        if path.name != "_survey.lock"
    }
