import pytest
from web.room import Room, contest_file


@pytest.fixture
def open_room(judge, tmp_path):
    rooms = []

    def open_room(scoring="ioi", judging=True, **options):
        rooms.append(Room(judge.engine, contest_file(tmp_path, scoring, **options), judging))
        return rooms[-1]

    yield open_room
    for room in rooms:
        room.host.close()
