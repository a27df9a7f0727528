"""A hint service for this machine alone: post a layout in any format, and it answers in JSON.

python examples/hint_service.py 8000 &
simple-simon show 24 --format line | curl --data-binary @- http://127.0.0.1:8000
"""

import json
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import simple_simon as ss

MOST_BYTES = 100_000


def answer(layout: bytes) -> tuple[HTTPStatus, dict[str, object]]:
    try:
        game = ss.Game.parse(layout)
        if move := ss.hint(game, timeout=5):
            text = game.describe(move)
            game.push(move)
            return HTTPStatus.OK, {"move": move.to_dict(), "text": text, "after": game.to_text()}
        if why := ss.explain(game, timeout=5):
            return HTTPStatus.OK, {"move": None, **why.to_dict()}
        return HTTPStatus.OK, {"move": None, "text": "You have won."}
    except ss.ParseError as error:
        return HTTPStatus.BAD_REQUEST, {"error": str(error)}
    except ss.UndecidedError as error:
        return HTTPStatus.SERVICE_UNAVAILABLE, {"error": str(error)}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) <= MOST_BYTES:
            status, document = answer(self.rfile.read(int(length)))
        else:
            status = HTTPStatus.BAD_REQUEST
            document = {"error": f"Content-Length must be from 0 to {MOST_BYTES}"}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 8000
    # Searches release the interpreter, so the server's threads answer side by side.
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
