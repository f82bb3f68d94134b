from . import Tables

class Codec:
    def __init__(self, tables: Tables, exact: object, alike: object) -> None: ...
