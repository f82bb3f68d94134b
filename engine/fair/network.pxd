# The network that values a view. It has one hidden layer, whose units come in blocks of BLOCK. It
# works in whole numbers, so that every machine plays alike.

from ..solver.core.bits cimport i64, u16
from .features.inputs cimport BLOCK, Features

cdef extern from *:
    """
    /* Adds up 16 weights from each of some rows. A sum may wrap on the way, and still end right. */
    #if defined(__GNUC__) || defined(__clang__)
    typedef unsigned short half_row __attribute__((vector_size(16), aligned(2), may_alias));
    static void add_rows(
        short* sums, const short* rows, size_t width, const unsigned short* which, int count
    ) {
        half_row low = {0}, high = {0};
        while (count--) {
            const half_row* row = (const half_row*)(rows + width * *which++);
            low += row[0];
            high += row[1];
        }
        ((half_row*)sums)[0] = low;
        ((half_row*)sums)[1] = high;
    }
    #else
    static void add_rows(
        short* sums, const short* rows, size_t width, const unsigned short* which, int count
    ) {
        int unit;
        for (unit = 0; unit < 16; unit++) sums[unit] = 0;
        for (; count--; which++)
            for (unit = 0; unit < 16; unit++) sums[unit] += rows[width * *which + unit];
    }
    #endif
    """
    void add_rows(short* sums, const short* rows, size_t width, const u16* which, int count) nogil


cdef struct Network:  # Each weight is in 1024ths.
    int units
    const short* inputs  # Each input has a row, with a weight for each unit.
    const short* outputs  # Each output has a row, with a weight for each unit and then its bias.


cdef inline int value_of(const Network* network, const Features* features) noexcept nogil:
    """Return the value in 1024ths of log-odds."""
    cdef short sums[BLOCK]
    cdef const short* weights = network.outputs + features.stage * (network.units + 1)
    cdef i64 total = 0
    cdef int unit, block
    for block in range(network.units // BLOCK):
        add_rows(
            sums, network.inputs + block * BLOCK, network.units, features.active, features.count
        )
        for unit in range(BLOCK):
            total += max(<int>sums[unit], 0) * weights[block * BLOCK + unit]
    return <int>(total // 1024) + weights[network.units]
