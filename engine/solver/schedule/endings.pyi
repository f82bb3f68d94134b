from .kernel import Kernel

class Endings:
    def __init__(self, kernel: Kernel) -> None: ...
