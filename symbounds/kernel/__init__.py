"""The trusted code: terms, exact intervals and the certificate checker. It never searches."""
