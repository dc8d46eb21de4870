"""Tests a device on a serial port from pytest: `PORT=/dev/ttyACM0 pytest test_turnstile.py`.

The device answers each line with a line, and `reset` restarts it. Without PORT, a simulation on a
pseudo-terminal stands in. It needs pyserial.
"""

import os
import threading
from collections.abc import Iterator

import lariat
import pytest
import serial

RELEASED = lariat.loads("""digraph {
    locked -> locked [label="push/blocked"]; locked -> free [label="coin/beep"]
    free -> locked [label="push/open"];      free -> free [label="coin/refund"]
}""")


class Device:
    def __init__(self, port: serial.Serial) -> None:
        self.port = port

    def reset(self) -> None:
        self.step("reset")

    def step(self, letter: str) -> str:
        self.port.write(f"{letter}\n".encode())
        reply: bytes = self.port.readline()
        if not reply.endswith(b"\n"):
            raise TimeoutError(f"no reply to {letter}")
        return reply.decode().strip()


def simulation() -> str:
    """Starts a turnstile, and gives its port."""
    ours, theirs = os.openpty()

    def serve() -> None:
        paid = False
        with open(ours, closefd=False) as lines:
            for line in map(str.strip, lines):
                replies = {"coin": ["beep", "refund"], "push": ["blocked", "open"]}
                os.write(ours, f"{replies.get(line, ['ready'] * 2)[paid]}\n".encode())
                paid = line == "coin"

    threading.Thread(target=serve, daemon=True).start()
    return os.ttyname(theirs)


@pytest.fixture(scope="module")
def device() -> Iterator[Device]:
    with serial.Serial(os.environ.get("PORT") or simulation(), 115200, timeout=10) as port:
        yield Device(port)


def test_it_behaves_as_the_last_release_did(device: Device) -> None:
    result = lariat.test(RELEASED, device)
    assert result, result


def test_nobody_passes_twice_for_one_coin(device: Device) -> None:
    model = lariat.learn_mealy(device, ["coin", "push"])
    result = lariat.check(model, "G(open -> X(!open W coin))")
    assert result, result
