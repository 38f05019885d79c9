#!/bin/sh
# man-page.sh FOVKIT: prints the man page, made of that command's own help.
set -eu
fovkit=$1

escape() {
    sed 's/\\/\\e/g; s/-/\\-/g; s/…/.../g; s/'\''/\\(aq/g; s/^\./\\\&./'
}

# GLib's help is a usage line, a summary, lists of options under headings, and then the examples.
describe() {
    help=$("$fovkit" "$1" --help-all)
    echo ".SS $1"
    printf '%s\n' "$help" | escape | awk '
        function end_example() { if (example) print ".EE"; example = 0 }
        /^Usage:$/ { getline; sub(/^ +/, ""); print "\\fB" $0 "\\fP"; next }
        /^Examples:$/ { print ".PP\nExamples:\n.EX"; example = 1; next }
        /^$/ { end_example(); options = 0; next }
        example { print; next }
        /^Help Options:$/ { while (getline > 0 && $0 != "") continue; next }
        /^[A-Z].*:$/ { options = 1; next }
        options {
            sub(/^ +/, "")
            match($0, /  +/)
            print ".TP\n\\fB" substr($0, 1, RSTART - 1) "\\fP\n" substr($0, RSTART + RLENGTH)
            next
        }
        { print ".PP\n" $0 }
        END { end_example() }'
}

version=$("$fovkit" --version)
cat <<END
.TH FOVKIT 1 "" "$version" "User Commands"
.SH NAME
fovkit \- check, benchmark and choose 2D visibility and fog-of-war algorithms
.SH SYNOPSIS
\fBfovkit\fP \fICOMMAND\fP [\fIOPTION\fP...]
.br
\fBfovkit\fP [\fICOMMAND\fP] \fB\-\-help\fP
.br
\fBfovkit \-\-version\fP
.SH DESCRIPTION
The main job is \fBcheck\fP, \fBbench\fP, \fBreport\fP and \fBselect\fP, in that order.
Results go to standard output; progress and errors go to standard error.
Maps named data/... below are in the source tree.
.SH COMMANDS
END
for command in $("$fovkit" --help | awk '/^  [a-z]/ { print $1 }'); do
    describe "$command"
done
cat <<'END'
.SH EXIT STATUS
0 when done, 1 if a check or a requirement failed, and 2 for bad usage or input.
END
