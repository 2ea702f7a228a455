package kernel

import (
	"math/bits"
	"unsafe"
)

// tableKeys is the number of keys that one table covers.
const tableKeys = 256

// A keySet has a bit for each key of a table.
type keySet [tableKeys / 64]uint64

// A lookup gives, for each value of one plane, the keys that share no bit of
// that plane with it.
type lookup [1 << PlaneBits]keySet

// A table tests one key against 256 at once: it looks up each plane of the key,
// intersects the sets, and counts what is left.
type table struct {
	lookups *[MaxPlanes]lookup
	slice   func(l *lookup, plane []byte)
	scan    func(lookups *[MaxPlanes]lookup, keys Keys) uint64
}

// pairsByTable makes Pairs from the loop that fills a table and the one that
// reads it.
func pairsByTable(slice func(*lookup, []byte), scan func(*[MaxPlanes]lookup, Keys) uint64) func(a, b Keys) uint64 {
	memory := aligned(new([]byte), int(unsafe.Sizeof([MaxPlanes]lookup{})))
	return pairsBy(tableKeys, table{(*[MaxPlanes]lookup)(unsafe.Pointer(&memory[0])), slice, scan}.pairs)
}

// pairs fills the table with up to tableKeys keys, and tests each scanned key
// against it.
func (t table) pairs(scanned, tabulated Keys) uint64 {
	var all keySet
	for word := range all {
		all[word] = firstBits(tabulated.len - 64*word)
	}
	for p := range tabulated.planes {
		t.lookups[p][0] = all
		t.slice(&t.lookups[p], tabulated.padded(p))
	}
	return t.scan(t.lookups, scanned)
}

// fillCost is the time to fill a table, in keys that could be scanned meanwhile.
const fillCost = 100

// pairsBy makes Pairs from a function that can tabulate at most size keys.
func pairsBy(size int, pairs func(scanned, tabulated Keys) uint64) func(a, b Keys) uint64 {
	cost := func(scanned, tabulated Keys) int {
		return (tabulated.len + size - 1) / size * (fillCost + scanned.len)
	}
	return func(scanned, tabulated Keys) (count uint64) {
		// Tabulate the list that leaves less of its last table empty.
		if cost(tabulated, scanned) < cost(scanned, tabulated) {
			scanned, tabulated = tabulated, scanned
		}
		for from := 0; from < tabulated.len; from += size {
			count += pairs(scanned, tabulated.Slice(from, min(from+size, tabulated.len)))
		}
		return count
	}
}

// slice fills l from l[0], the set of all keys. Each bit doubles the entries:
// l[v|bit] is l[v] less the keys that have the bit.
func slice(l *lookup, plane []byte) {
	for bit := range PlaneBits {
		var having keySet
		for word := range len(plane) / block {
			having[word] = bitOfEach((*[block]byte)(plane[word*block:]), bit)
		}
		w, x, y, z := ^having[0], ^having[1], ^having[2], ^having[3]
		without, with := l[:1<<bit], l[1<<bit:][:1<<bit]
		for i := range without {
			from, to := &without[i], &with[i]
			to[0], to[1], to[2], to[3] = from[0]&w, from[1]&x, from[2]&y, from[3]&z
		}
	}
}

// scan adds up, over the keys, the keys of the table that fit.
func scan(lookups *[MaxPlanes]lookup, keys Keys) uint64 {
	count := 0
	p0, p1, p2, p3, p4 := keys.plane(0), keys.plane(1), keys.plane(2), keys.plane(3), keys.plane(4)
	for i := range p0 {
		// The planes that every list has are written out, for speed.
		a, b := &lookups[0][p0[i]&planeMask], &lookups[1][p1[i]&planeMask]
		w, x, y, z := a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
		a, b = &lookups[2][p2[i]&planeMask], &lookups[3][p3[i]&planeMask]
		w, x, y, z = w&a[0]&b[0], x&a[1]&b[1], y&a[2]&b[2], z&a[3]&b[3]
		a = &lookups[4][p4[i]&planeMask]
		w, x, y, z = w&a[0], x&a[1], y&a[2], z&a[3]
		for p := MinPlanes; p < keys.planes; p++ {
			a = &lookups[p][keys.plane(p)[i]&planeMask]
			w, x, y, z = w&a[0], x&a[1], y&a[2], z&a[3]
		}
		count += bits.OnesCount64(w) + bits.OnesCount64(x) + bits.OnesCount64(y) + bits.OnesCount64(z)
	}
	return uint64(count)
}
