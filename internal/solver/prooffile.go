package solver

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
	"github.com/crosscheck/crosscheck/retro"
)

const (
	proofFormat   = 1
	maxProofBytes = 1 << 24
)

// A proofHeader says what a stored proof is a proof of.
type proofHeader struct {
	Format   int    `json:"format"`
	Material string `json:"material"`
	Metric   metric `json:"metric"`
	Rules    string `json:"rules"` // the SHA-256 of their definition
	Table    string `json:"table"` // the digest of its file
}

type storedProof struct {
	proofHeader
	proof
}

// A proofFile is where the proof of one table is kept.
type proofFile struct {
	path   string // empty if the table is not stored
	header proofHeader
	newer  bool // a later release wrote it, and may still want it
}

// ProofFile returns the name that the proof of m has in the folder of tables. It
// builds nothing. The proof of m needs the tables and the proofs of
// [oracle.Referee.SubEndings], and of no others.
func (t *Tables) ProofFile(m game.Material) string {
	return fmt.Sprintf("%v-%s-%.16s.proof", m, t.metric, t.rulesDigest())
}

func (t *Tables) rulesDigest() string {
	digest := sha256.Sum256([]byte(t.Referee.Rules().TableDefinition()))
	return hex.EncodeToString(digest[:])
}

func (t *Tables) proofFile(m game.Material, table *retro.Table) *proofFile {
	path, digest := table.File()
	if path == "" {
		return &proofFile{}
	}
	return &proofFile{
		path:   filepath.Join(filepath.Dir(path), t.ProofFile(m)),
		header: proofHeader{proofFormat, m.String(), t.metric, t.rulesDigest(), hex.EncodeToString(digest[:])},
	}
}

// read returns the proof, if the file holds one of this very table. Whatever else
// is wrong with it, the remedy is the same: to prove the table again.
func (f *proofFile) read() (*proof, bool) {
	if info, err := os.Stat(f.path); err != nil || !info.Mode().IsRegular() || info.Size() > maxProofBytes {
		return nil, false
	}
	data, err := os.ReadFile(f.path)
	var stored storedProof
	err = errors.Join(err, json.Unmarshal(data, &stored))
	f.newer = stored.Format > proofFormat
	return &stored.proof, err == nil && stored.proofHeader == f.header && len(stored.Endings) > 0
}

// write stores a proof. A folder that may only be read is no error.
func (f *proofFile) write(p *proof) error {
	if f.path == "" || f.newer {
		return nil
	}
	err := atomicfile.Replace(f.path, func(w io.Writer) error { return json.NewEncoder(w).Encode(storedProof{f.header, *p}) })
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return nil
	}
	return err
}
