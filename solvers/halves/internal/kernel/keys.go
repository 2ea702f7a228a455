package kernel

import "unsafe"

const (
	// PlaneBits is the number of a key's bits in each plane: as many as one
	// table look-up in vector registers can take.
	PlaneBits = 6
	planeMask = 1<<PlaneBits - 1

	// MinPlanes is the narrowest that a list gets. Keys are split too few times
	// to gain from less.
	MinPlanes = 5

	// MaxPlanes holds the 52 bits of n=28.
	MaxPlanes = 9

	// block is the most keys that a kernel handles at once. It may read or
	// spoil a whole block where only a part of it belongs to the list.
	block = 64
)

// Keys is a list of keys, stored by planes: one byte for each key's first six
// bits, then one for each key's next six, and so on. A vector then holds the
// same six bits of 64 keys, and a list that needs fewer bits drops a plane.
//
// Every kernel relies on one bound: each plane is followed by a block of memory
// that belongs to it. [Buffer.Keys] makes it so, and a list can only shrink.
// It has four fields because the compiler keeps no more in registers.
type Keys struct {
	data   *byte
	stride int // from one plane to the next
	len    int
	planes int
}

// PlanesFor returns the planes that keys of the given width need.
func PlanesFor(bits int) int {
	return max(MinPlanes, (bits+PlaneBits-1)/PlaneBits)
}

// Len returns the number of keys.
func (k Keys) Len() int { return k.len }

// Planes returns the number of planes.
func (k Keys) Planes() int { return k.planes }

// Slice returns keys from up to to, in the same memory.
func (k Keys) Slice(from, to int) Keys {
	if from < 0 || from > to || to > k.len {
		panic("kernel: a slice of keys is out of bounds")
	}
	return Keys{(*byte)(unsafe.Add(unsafe.Pointer(k.data), from)), k.stride, to - from, k.planes}
}

// CopyTo overwrites the first keys of dst.
func (k Keys) CopyTo(dst Keys) {
	for p := range min(k.planes, dst.planes) {
		copy(dst.plane(p), k.plane(p))
	}
}

func (k Keys) start(plane int) *byte {
	return (*byte)(unsafe.Add(unsafe.Pointer(k.data), plane*k.stride))
}

func (k Keys) plane(p int) []byte { return unsafe.Slice(k.start(p), k.len) }

// padded returns a plane up to the end of its last block.
func (k Keys) padded(p int) []byte { return unsafe.Slice(k.start(p), roundUp(k.len)) }

func roundUp(n int) int { return (n + block - 1) &^ (block - 1) }

// A Buffer is memory for one list at a time. It grows as needed.
type Buffer struct {
	data []byte
}

// Keys returns a list of n keys with any content. The list that the buffer held
// before is lost.
func (b *Buffer) Keys(n, planes int) Keys {
	if n < 0 || planes < MinPlanes || planes > MaxPlanes {
		panic("kernel: a list of keys is out of bounds")
	}
	stride := roundUp(n) + block
	return Keys{&aligned(&b.data, planes*stride)[0], stride, n, planes}
}

// aligned returns a part of data that starts at a cache line, and grows data as
// needed. Vector loads that straddle two lines run at half the speed.
func aligned(data *[]byte, size int) []byte {
	memory := Resize(data, size+block)
	skip := -uintptr(unsafe.Pointer(&memory[0])) % block
	return memory[skip:][:size]
}

// Words is a list of keys, stored as their low and high 32 bits. If the keys fit in
// 32 bits, High is nil in what Cross writes and Unzip reads, and the High of a list
// of placements is ignored.
type Words struct {
	Low, High []uint32

	// Packed lets Cross store only a byte of each high word, in a form that is
	// for Unzip alone to read. Keys must have at most PackedBits.
	Packed bool
}

// PackedBits is a word and a byte.
const PackedBits = 40
