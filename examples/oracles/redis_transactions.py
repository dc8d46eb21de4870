"""A Mealy oracle for the transactions of a Redis server on this machine.

    redis-server --port 7000 --bind 127.0.0.1 --requirepass secret --save '' &
    lariat learn mealy --alphabet-file redis.letters -o redis.dot \
        --oracle 'python3 redis_transactions.py 7000 secret'

A new connection is the reset. It overwrites the key `lariat`, so give it a server of its own.
"""

import json
import socket
import sys

PORT, PASSWORD = int(sys.argv[1]), sys.argv[2]
COMMANDS = {
    "AUTH": ["AUTH", PASSWORD],
    "AUTHBAD": ["AUTH", PASSWORD + "?"],
    "WATCH": ["WATCH", "lariat"],
    "SET": ["SET", "lariat", "1"],
}


class Client:
    def __init__(self) -> None:
        self.socket = socket.create_connection(("127.0.0.1", PORT))
        self.replies = self.socket.makefile("rb")

    def close(self) -> None:
        self.replies.close()
        self.socket.close()

    def send(self, letter: str) -> str:
        words = [word.encode() for word in COMMANDS.get(letter, [letter])]
        parts = [b"$%d\r\n%s\r\n" % (len(word), word) for word in words]
        self.socket.sendall(b"*%d\r\n" % len(words) + b"".join(parts))
        return self.reply()

    def reply(self) -> str:
        """The kind of reply. A list's items are left out, or they would make endless states."""
        line = self.replies.readline().decode()
        kind, first_word = line[0], line[1:].split()[0]
        if kind != "*":
            return first_word
        for _ in range(int(first_word)):
            self.reply()
        return "NIL" if first_word == "-1" else "LIST"


other = Client()
other.send("AUTH")
for request in sys.stdin:
    client = Client()
    word = json.loads(request)["word"]
    outputs = [
        other.send("SET") if letter == "OTHERSET" else client.send(letter) for letter in word
    ]
    client.close()
    print(json.dumps(outputs), flush=True)
