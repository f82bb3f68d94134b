# The network that values a view. It has one hidden layer, and is trained to give the log-odds of a
# win. It works in whole numbers, so that every machine plays alike.

from ..solver.core.bits cimport i64, u16
from .features.inputs cimport MOST_INPUTS, OUTPUTS, UNITS, Features

cdef extern from *:
    """
    /* Adds up rows of 16 weights. A sum may wrap on the way, and still end right. */
    #if defined(__GNUC__) || defined(__clang__)
    typedef unsigned short half_row __attribute__((vector_size(16), aligned(2), may_alias));
    static void add_rows(short* sums, const short* rows, const unsigned short* which, int count) {
        half_row low = {0}, high = {0};
        while (count--) {
            const half_row* row = (const half_row*)rows + 2 * *which++;
            low += row[0];
            high += row[1];
        }
        ((half_row*)sums)[0] = low;
        ((half_row*)sums)[1] = high;
    }
    #else
    static void add_rows(short* sums, const short* rows, const unsigned short* which, int count) {
        int unit;
        for (unit = 0; unit < 16; unit++) sums[unit] = 0;
        for (; count--; which++)
            for (unit = 0; unit < 16; unit++) sums[unit] += rows[16 * *which + unit];
    }
    #endif
    """
    void add_rows(short* sums, const short* rows, const u16* which, int count) nogil


cdef struct Network:  # each weight is in 1024ths
    short inputs[MOST_INPUTS][UNITS]
    short outputs[OUTPUTS][UNITS + 1]  # the last is the bias


cdef inline int value_of(const Network* network, const Features* features) noexcept nogil:
    """Return the value in 1024ths of log-odds."""
    cdef short sums[UNITS]
    cdef const short* weights = network.outputs[features.stage]
    cdef i64 total = 0
    cdef int unit
    add_rows(sums, &network.inputs[0][0], features.active, features.count)
    for unit in range(UNITS):
        total += max(<int>sums[unit], 0) * weights[unit]
    return <int>(total // 1024) + weights[UNITS]
