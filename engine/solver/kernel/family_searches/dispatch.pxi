# Runs the search of whichever family the rules belong to: see `families.py`.
# Needs `klondike`, `freecell`, `one_pass` and `crescent`.

cdef struct Family:
    int kind
    KlondikeWeights klondike
    FreeCellWeights freecell
    OnePassWeights one_pass
    CrescentWeights crescent


cdef union Searcher:
    KlondikeSearch klondike
    FreeCellSearch freecell
    BeamSearch beam
    CrescentSearch crescent


cdef struct FamilySearch:
    int kind
    Arena arena
    Searcher* searcher


cdef void read_family(Family* family, given) except *:
    family.kind = given.kind if given else FAMILYKIND_NONE
    if family.kind == FAMILYKIND_KLONDIKE:
        family.klondike = given.weights
    elif family.kind == FAMILYKIND_FREECELL:
        family.freecell = given.weights
    elif family.kind == FAMILYKIND_ONE_PASS:
        family.one_pass = given.weights
    elif family.kind == FAMILYKIND_CRESCENT:
        family.crescent = given.weights


cdef inline bint goes_first(const Family* family) noexcept nogil:
    """The others may never end, so they take turns with the exhaustive search."""
    return family.kind == FAMILYKIND_KLONDIKE or family.kind == FAMILYKIND_FREECELL


cdef inline size_t searcher_size(int kind) noexcept nogil:
    if kind == FAMILYKIND_KLONDIKE:
        return sizeof(KlondikeSearch)
    if kind == FAMILYKIND_FREECELL:
        return sizeof(FreeCellSearch)
    return sizeof(BeamSearch) if kind == FAMILYKIND_ONE_PASS else sizeof(CrescentSearch)


cdef Result open_family(
    Effort* effort, FamilySearch* search, const Family* family, const State* root
) noexcept nogil:
    """`root` must stay as it is while the search runs."""
    cdef Arena* arena = &search.arena
    cdef size_t size = searcher_size(family.kind)
    cdef Searcher* searcher = <Searcher*>allocate(&effort.budget, arena, size)
    if not searcher:
        return NO_MEMORY
    memset(searcher, 0, size)
    search.kind, search.searcher = family.kind, searcher
    if family.kind == FAMILYKIND_KLONDIKE:
        return open_klondike(effort, arena, &searcher.klondike, root, &family.klondike)
    if family.kind == FAMILYKIND_FREECELL:
        return open_freecell(effort, arena, &searcher.freecell, root, &family.freecell)
    if family.kind == FAMILYKIND_CRESCENT:
        return open_crescent(effort, &searcher.crescent, root, &family.crescent)
    return open_beam(effort, &searcher.beam, root, &family.one_pass)


cdef Result run_family(Effort* effort, FamilySearch* search, u64 until) noexcept nogil:
    if search.kind == FAMILYKIND_KLONDIKE:
        return run_klondike(effort, &search.searcher.klondike, until)
    if search.kind == FAMILYKIND_FREECELL:
        return run_freecell(effort, &search.searcher.freecell, until)
    if search.kind == FAMILYKIND_CRESCENT:
        return run_crescent(effort, &search.searcher.crescent, until)
    return run_beam(effort, &search.searcher.beam, until)


cdef Result family_line(
    MemoryBudget* budget, FamilySearch* search, State* state, Buffer* moves
) noexcept nogil:
    """Play the win on the state, and keep its moves."""
    cdef Line line = Line(budget, state, moves, WON)
    if search.kind == FAMILYKIND_KLONDIKE:
        klondike_line(&search.searcher.klondike, &line)
    elif search.kind == FAMILYKIND_FREECELL:
        freecell_line(&search.searcher.freecell, &line)
    elif search.kind == FAMILYKIND_CRESCENT:
        crescent_line(&search.searcher.crescent, &line)
    else:
        beam_line(&search.searcher.beam, &line)
    return ILLEGAL if line.result == WON and not is_won(state) else line.result


cdef void close_family(MemoryBudget* budget, FamilySearch* search) noexcept nogil:
    if search.kind == FAMILYKIND_KLONDIKE:
        close_klondike(budget, &search.searcher.klondike)
    elif search.kind == FAMILYKIND_FREECELL:
        close_freecell(budget, &search.searcher.freecell)
    elif search.kind == FAMILYKIND_ONE_PASS:
        close_beam(budget, &search.searcher.beam)
    elif search.kind == FAMILYKIND_CRESCENT:
        close_crescent(budget, &search.searcher.crescent)
    free_all(budget, &search.arena)
    search.kind, search.searcher = FAMILYKIND_NONE, NULL
