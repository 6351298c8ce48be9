"""However odd a request is, it gets a clear refusal and never a bare 500."""

import pytest

JSON = {"Content-Type": "application/json"}
ODD_VALUES = {
    r'"\ud800"': "half of a Unicode character",
    r'{"\udfff": 1}': "half of a Unicode character",
    "NaN": "NaN",
    "-Infinity": "too large",
    "1e999": "too large",
    "9" * 400: "too large",
    "9" * 5000: "error parsing",
    "[" * 500 + "]" * 500: "nested too deeply",
    "[" * 50_000 + "]" * 50_000: "error parsing",
}
BODIES = {
    "begin": '{"procedure": "beads.test", "given": {"skill": %s}}',
    "sign-in": '{"pin": %s}',
    "console/preview": '{"reason": %s}',
    "console/sheet/edit": '{"id": "character/x", "fields": {"note": %s}}',
}


def test_odd_values_in_a_body(referee):
    for path, body in BODIES.items():
        for value, complaint in ODD_VALUES.items():
            reply = referee.post(f"/api/{path}", content=body % value, headers=JSON)
            assert reply.status_code in (400, 422), (path, value[:20])
            assert complaint in reply.json()["error"], (path, value[:20])


def test_a_character_written_as_two_escapes_is_whole(referee):
    body = r'{"kind": "character", "name": "Otto \ud83c\udfb2"}'
    assert referee.post("/api/console/sheet/add", content=body, headers=JSON).is_success


def test_odd_headers(stranger):
    values = [b"http://[", b"[", b"a:b", b"a:99999", b"\xff\xfe", b'="\\;=', b"9" * 5000]
    values += [scheme + value for scheme in (b"Bearer ", b"Player ", b"bytes=") for value in values]
    for name in ("Origin", "Host", "Cookie", "Authorization", "Range", "If-Modified-Since"):
        for value in values:
            headers = {name: value}
            assert stranger.post("/api/key", json={}, headers=headers).is_client_error, headers
            for path in ("/api/player", "/api/state/", "/fonts/Inter-LICENSE.txt"):
                assert stranger.get(path, headers=headers).status_code < 500, (path, headers)


@pytest.mark.parametrize(
    "value", ["%00", "%ff", "%ed%a0%80", "a-" + "9" * 5000], ids=["nul", "byte", "half", "long"]
)
def test_odd_paths_and_queries(referee, value):
    starts = ["/static/", "/sign-in?key=", "/api/console/log?before=", "/api/console/sheet?id="]
    for start in [*starts, "/api/console/forcible?target=", "/api/photos/"]:
        assert referee.get(start + value).status_code < 500, start
