"""What a source declares: results, patches, figures, table cells and its errata sheet."""
