"""Set-up for every test."""

import signal

# A shell's background job ignores Ctrl-C. A test that interrupts endless work would then hang.
signal.signal(signal.SIGINT, signal.default_int_handler)
