"""Prints LICENSE-THIRD-PARTY: the licence of every crate that a binary of Lariat can contain."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--all-features"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def notices(folder: Path, offers_mit: bool) -> list[str]:
    """The texts that a crate carries. Of a choice of licences, the MIT one is taken."""
    prefixes = ("LICENSE", "LICENCE", "COPYING", "NOTICE")
    files = sorted(
        f for f in folder.iterdir() if f.is_file() and f.name.upper().startswith(prefixes)
    )
    chosen = [f for f in files if "MIT" in f.name.upper() and offers_mit]
    texts = (f.read_text(encoding="utf-8", errors="replace") for f in chosen or files)
    return ["\n".join(line.rstrip() for line in text.strip().splitlines()) for text in texts]


def main() -> None:
    systems = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
    targets = [f"--target={system}" for system in systems]
    tree = cargo("tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    licences, users = set(), defaultdict(set)
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        name, licence = crate["name"], crate["license"] or "see below"
        if crate["source"] and (name, f"v{crate['version']}") in linked:
            licences.add(f"{name}: {licence}")
            for text in notices(Path(crate["manifest_path"]).parent, " AND " not in licence):
                users[text].add(name)
    print("Lariat's binaries contain Rust's standard library (MIT OR Apache-2.0) and these crates,")
    print("whose sources are on crates.io. `make -C ffi licences` writes this file.\n")
    print(*sorted(licences), sep="\n")
    for text, names in sorted(users.items(), key=lambda item: (sorted(item[1]), item[0])):
        print(f"\n{'=' * 80}\n{', '.join(sorted(names))}\n\n{text}")


if __name__ == "__main__":
    main()
