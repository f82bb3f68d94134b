"""Prints what a long comparison of searches counted."""


def print_tally(counts):
    for (name, kind), count in sorted(counts.items()):
        print(f"{name.lower().replace('_', ' '):14}{kind:12}{count:8}")
