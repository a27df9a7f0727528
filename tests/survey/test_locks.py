"""A survey on a file system that has no `flock`."""

import errno
import os
import sys

import pytest

import simple_simon as ss

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock")


def refuse_locks(monkeypatch, number):
    def flock(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("fcntl.flock", flock)


def test_it_runs_and_still_keeps_a_second_survey_out(tmp_path, monkeypatch):
    def second(_):
        with pytest.raises(ss.SurveyError, match="another survey may be writing"):
            ss.survey("1-20", tmp_path)

    refuse_locks(monkeypatch, errno.ENOSYS)
    assert ss.survey("1-20", tmp_path, progress=second).done == 20
    assert ss.survey("1-20", tmp_path).solved_now == 0


def test_a_lock_file_from_another_system_is_named(tmp_path, monkeypatch):
    (tmp_path / "_survey.lock").touch()
    refuse_locks(monkeypatch, errno.ENOSYS)
    with pytest.raises(ss.SurveyError, match=r"no locks, and _survey\.lock is there"):
        ss.survey("1-20", tmp_path)


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_any_other_refusal_names_the_folder_and_the_cause(tmp_path, monkeypatch, number):
    refuse_locks(monkeypatch, number)
    with pytest.raises(ss.SurveyError) as caught:
        ss.survey("1-20", tmp_path)
    assert (str(tmp_path) in str(caught.value), os.strerror(number) in str(caught.value)) == (1, 1)
