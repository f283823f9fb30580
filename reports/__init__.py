"""What a person reads: the results file, figures, the report, comparisons."""
