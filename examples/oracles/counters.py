"""An oracle for things in Python's library that count: a queue, a lock and the parser.

lariat learn mealy --counter --alphabet put,get --oracle 'python3 counters.py queue 300'
lariat learn mealy --counter --alphabet acquire,release --oracle 'python3 counters.py lock'
lariat learn roca --alphabet '(,),1' --oracle 'python3 counters.py parser'
"""

import ast
import json
import queue
import sys
import threading
import warnings
from collections.abc import Callable

Operations = dict[str, Callable[[], object]]


def new_queue() -> Operations:
    items = queue.Queue[None](int(sys.argv[2]))
    return {"put": lambda: items.put_nowait(None), "get": items.get_nowait}


def new_lock() -> Operations:
    lock = threading.RLock()
    return {"acquire": lock.acquire, "release": lock.release}


def outcome(operation: Callable[[], object]) -> str:
    try:
        operation()
    # The parser's stack may overflow while it looks for the cause of a deep syntax error.
    except (queue.Empty, queue.Full, RuntimeError, SyntaxError, MemoryError):
        return "refused"
    return "ok"


def answer(word: list[str]) -> bool | list[str]:
    if sys.argv[1] == "parser":
        return outcome(lambda: ast.parse("".join(word), mode="eval")) == "ok"
    operations = {"queue": new_queue, "lock": new_lock}[sys.argv[1]]()
    return [outcome(operations[letter]) for letter in word]


def main() -> None:
    warnings.simplefilter("ignore")
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line)["word"])), flush=True)


if __name__ == "__main__":
    main()
