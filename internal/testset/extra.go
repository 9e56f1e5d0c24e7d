package testset

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"
)

// extraFields are those that someone else has added to an object of a manifest. They
// are written back after ours.
type extraFields map[string]json.RawMessage

// readExtra takes the extra fields from the text that m was read from.
func (m *Manifest) readExtra(text []byte) error {
	var entries struct{ Files []extraFields }
	if err := json.Unmarshal(text, &entries); err != nil {
		return err
	}
	for i := range m.Files {
		m.Files[i].Extra = withoutFieldsOf[Entry](entries.Files[i])
	}
	err := json.Unmarshal(text, &m.Extra)
	m.Extra = withoutFieldsOf[Manifest](m.Extra)
	return err
}

// withoutFieldsOf ignores case, as the decoder does.
func withoutFieldsOf[Struct any](fields extraFields) extraFields {
	for field := range reflect.TypeFor[Struct]().Fields() {
		if name := field.Tag.Get("json"); name != "-" {
			maps.DeleteFunc(fields, func(key string, _ json.RawMessage) bool { return strings.EqualFold(key, name) })
		}
	}
	return fields
}

// MarshalJSON includes the extra fields.
func (m Manifest) MarshalJSON() ([]byte, error) {
	type ours Manifest
	return marshalWith(ours(m), m.Extra)
}

// MarshalJSON includes the extra fields.
func (e Entry) MarshalJSON() ([]byte, error) {
	type ours Entry
	return marshalWith(ours(e), e.Extra)
}

func marshalWith[Struct any](ours Struct, extra extraFields) ([]byte, error) {
	object, err := json.Marshal(ours)
	if err != nil || len(extra) == 0 {
		return object, err
	}
	rest, err := json.Marshal(extra)
	if err != nil {
		return nil, err
	}
	object[len(object)-1] = ',' // in place of both objects' inner braces
	return append(object, rest[1:]...), nil
}
