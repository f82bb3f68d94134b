import pytest

DEALS = [("mill", 42), ("golf", 1), ("klondike", 1), ("mill", 6), ("mill", 42)]


@pytest.fixture
def club(cli, here):
    """Writes these entries, and runs a command on them against four deals of three games."""
    (here / "deals.txt").write_text(
        "".join(f"game: {game}\nseed: {seed}\n" for game, seed in DEALS)
    )

    def run(command, entries, *more):
        for name, text in entries.items():
            (here / name).parent.mkdir(parents=True, exist_ok=True)
            (here / name).write_text(text, "utf-8")
        return cli(f"{command} --against deals.txt", *(more or entries))

    return run
