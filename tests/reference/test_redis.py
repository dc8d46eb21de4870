"""Learning a real server, which the test starts on loopback."""

import socket
import subprocess

import pytest
from test_oracle import lariat


@pytest.fixture
def port(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        free = str(probe.getsockname()[1])
    command = ["redis-server", "--port", free, "--bind", "127.0.0.1", "--requirepass", "secret"]
    with subprocess.Popen([*command, "--save", ""], cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            assert any(b"Ready to accept connections" in line for line in server.stdout)
            yield free
        finally:
            server.kill()


def test_every_seed_finds_the_same_model(port, tmp_path):
    oracle = ["--oracle", f"python3 redis_transactions.py {port} secret"]
    models = [tmp_path / f"{seed}.dot" for seed in range(10)]
    for seed, model in enumerate(models):
        letters = ["--alphabet-file", "redis.letters"]
        lariat("learn", "mealy", *letters, *oracle, "--seed", str(seed), "-o", model)
        lariat("equiv", models[0], model)

    # Only a model that has found WATCH knows that a transaction can be aborted.
    report = lariat("check", models[0], "--ltl", "G !out:NIL", *oracle, status=1)
    assert report["real"] and "WATCH" in report["counterexample"]["word"]
