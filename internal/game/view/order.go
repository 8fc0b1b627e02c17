package view

// A sorter puts items in the order of drawing, by a radix sort, so its time is in proportion to their number.
type sorter struct{ entries, spare []sortEntry }

type sortEntry struct {
	key  uint64 // the part of the item's key that is being sorted by
	item int32
}

// sort lists items from back to front. Those of equal depth keep their order. The result is valid until the next call.
func (s *sorter) sort(items []item) []sortEntry {
	s.entries = s.entries[:0]
	var varying [len(item{}.depth)]uint64 // the bits in which some items differ
	for i := range items {
		s.entries = append(s.entries, sortEntry{item: int32(i)})
		for part := range varying {
			varying[part] |= items[i].depth[part] ^ items[0].depth[part]
		}
	}
	s.spare = append(s.spare[:0], s.entries...)
	for part := len(varying) - 1; part >= 0; part-- {
		if varying[part] != 0 {
			s.sortByPart(items, part, varying[part])
		}
	}
	return s.entries
}

func (s *sorter) sortByPart(items []item, part int, varying uint64) {
	sorted, previous := true, uint64(0)
	for i := range s.entries {
		e := &s.entries[i]
		e.key = items[e.item].depth[part]
		sorted, previous = sorted && e.key >= previous, e.key
	}
	for shift := 0; shift < 64 && !sorted; shift += 8 {
		if uint8(varying>>shift) != 0 {
			s.sortByByte(shift)
		}
	}
}

// sortByByte is a stable counting sort.
func (s *sorter) sortByByte(shift int) {
	var next [256]int32
	for _, e := range s.entries {
		next[uint8(e.key>>shift)]++
	}
	total := int32(0)
	for digit, count := range next {
		next[digit] = total
		total += count
	}
	for _, e := range s.entries {
		digit := uint8(e.key >> shift)
		s.spare[next[digit]] = e
		next[digit]++
	}
	s.entries, s.spare = s.spare, s.entries
}
