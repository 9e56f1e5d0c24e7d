package main

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/testset"
)

// An outcome is how testlib tells a verdict: by status, on standard error, and in XML.
type outcome struct {
	status     int
	words, xml string
}

var (
	outcomes = map[testset.Verdict]outcome{
		testset.Accepted:    {testlibOK, "ok", "accepted"},
		testset.WrongAnswer: {testlibWrongAnswer, "wrong answer", "wrong-answer"},
		testset.Malformed:   {testlibPresentation, "wrong output format", "presentation-error"},
	}
	judgeFailed = outcome{testlibFail, "FAIL", "fail"}
)

type checkReport struct {
	Problem string `json:"problem"`
	harness.Rules
	testset.Ruling
}

// A message is a ruling in words, or the reason why there is none.
type message struct {
	outcome
	text string
}

func (r checkReport) message(failure error) message {
	detail := r.Cause
	switch {
	case failure != nil:
		return message{judgeFailed, messageOf(failure)}
	case r.Verdict == testset.Accepted:
		detail = harness.Count(r.Cases, "case")
	case r.Line > 0:
		detail = fmt.Sprintf("on line %d: %s", r.Line, r.Cause)
	}
	return message{outcomes[r.Verdict], fmt.Sprintf("%s (%s)", detail, r.Title(r.Problem))}
}

func (m message) String() string { return m.words + " " + m.text }

func (m message) writeLine(w io.Writer) error {
	_, err := fmt.Fprintln(w, m)
	return err
}

// writeText writes testlib's report, which leaves the outcome to the exit status.
func (m message) writeText(w io.Writer) error {
	_, err := io.WriteString(w, m.text)
	return err
}

// writeXML keeps testlib's spaces around "=", for judges that match them as text.
func (m message) writeXML(w io.Writer) error {
	var text strings.Builder
	_ = xml.EscapeText(&text, []byte(m.text)) // a Builder never fails
	_, err := fmt.Fprintf(w, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = %q>%s</result>\n", m.xml, &text)
	return err
}
