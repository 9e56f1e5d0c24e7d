# Rewrites the console blocks of a page to ask what a release promises of a command:
# its exit status, and the lines shown, in their order. Other lines may come between
# them, and JSON may gain fields. The first file lists each status other than 0,
# with its page and command.

function finish() {
	if (command != "") print "...\nexit status " (status[FILENAME, command] + 0)
	command = ""
}

BEGIN { FS = "\t" }
NR == FNR { status[$2, $3] = $1; next }

/^```/ { finish(); console = ($0 == "```console") }
!console || /^```/ { print; next }

/^\$ / {
	finish()
	command = substr($0, 3)
	print $0 "; echo exit status $?"
	next
}

/^\{/ { gsub(/,"/, ",...\""); gsub(/\}/, "...}") }
/./ { print "...\n" $0 }
