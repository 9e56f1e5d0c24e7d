package retro

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
)

// A key identifies a table by all that its values depend on.
type key [sha256.Size]byte

// keyOf hashes how the men of e move, and what they promote to. The name of the
// rules, the spelling of their steps, and other pieces do not enter into it. A rule
// that is absent adds nothing, so that the keys of stored tables never change.
func (ps *pieceSet) keyOf(e ending) key {
	data := fmt.Appendf(make([]byte, 0, 64<<10), "%v, stalemate is a %v", e, ps.rules.Stalemate())
	for _, p := range ps.involved(e) {
		data = binary.LittleEndian.AppendUint64(data, p.squares)
		data = fmt.Appendf(data, "%d%v%v", p.color, p.kind, p.promotions)
		for m := range modes {
			for _, hops := range p.hops[m] {
				data = binary.AppendUvarint(data, uint64(len(hops)))
				for _, h := range hops {
					data = binary.LittleEndian.AppendUint64(data, h.path)
					data = append(data, byte(h.to), flag(h.promotes), flag(h.exposes)|flag(h.zeroing)<<1)
				}
			}
		}
		if p.goal != 0 {
			data = fmt.Appendf(data, "goal %x", p.goal)
		}
	}
	if ps.kingGoals != [2]uint64{} {
		data = fmt.Appendf(data, "the kings' goals %x", ps.kingGoals)
	}
	if baring := ps.rules.Baring(); baring != game.NoBaring {
		data = fmt.Appendf(data, "baring, may reply %t", baring == game.BareKingMayReply)
	}
	if ps.dtz {
		data = fmt.Appendf(data, "DTZ, limit %d", ps.rules.MoveLimit())
	}
	return sha256.Sum256(data)
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// fileName returns the name of the file of e within a folder.
func (ps *pieceSet) fileName(e ending) string {
	k, metric := ps.keyOf(e), ""
	if ps.dtz {
		metric = "-dtz"
	}
	return fmt.Sprintf("%v%s-%x.cct", e, metric, k[:8])
}
