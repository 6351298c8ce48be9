"""Characters from the files that organisers already have.

`files` and `workbooks` turn bytes into tables. `headings`, `names` and `columns` work out what each
column holds, and `reading` checks each row. `matching` finds who each row is, and `merging` sets
the result against the sheets in play. `jobs` and `job_merging` do the same for a story's jobs.
Only `offline` stores anything.
"""
