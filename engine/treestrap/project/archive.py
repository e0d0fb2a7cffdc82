"""The zip inside a project file, with limits that a hostile one cannot get past."""

import io
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

# How much larger than its file a project may be once unpacked.
MOST_GROWTH = 64 * 2**20


def pack(members: dict[str, bytes]) -> bytes:
    content, allowance = io.BytesIO(), MOST_GROWTH
    with ZipFile(content, "w") as archive:
        for name, member in members.items():
            # Replicates hardly shrink, and would make saving slow.
            squeeze = name.endswith(".json") and len(member) <= allowance
            allowance -= squeeze * len(member)
            archive.writestr(name, member, ZIP_DEFLATED if squeeze else ZIP_STORED, 1)
    return content.getvalue()


class Archive:
    def __init__(self, content: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(content))
        listed = self._zip.infolist()
        self.is_bomb = sum(member.file_size for member in listed) > len(content) + MOST_GROWTH

    def read(self, name: str) -> bytes:
        member = self._zip.getinfo(name)
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise ValueError("packed in a way that Treestrap does not use")
        with self._zip.open(member) as file:
            # Asking for a size keeps a member that lies about its own from filling the memory.
            return file.read(member.file_size + 1)
