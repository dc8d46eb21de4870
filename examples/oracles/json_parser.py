"""An oracle for finite words: does Python's parser accept the letters as JSON?

lariat learn roca --alphabet-file json.letters --oracle 'python3 json_parser.py'
"""

import json
import sys


def parses(text: str) -> bool:
    try:
        json.loads(text)
    except json.JSONDecodeError:
        return False
    except RecursionError:
        # How deep that is depends on this script's own calls, so it is no part of the language.
        sys.exit("too deep for Python")
    return True


def main() -> None:
    for line in sys.stdin:
        text = "".join(json.loads(line)["word"])
        print(json.dumps(parses(text)), flush=True)


if __name__ == "__main__":
    main()
