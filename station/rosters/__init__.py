"""Characters from the files that organisers already have.

`files` and `workbooks` turn bytes into tables. `headings`, `names` and `columns` work out what each
column holds, `reading` checks each row, and `merging` sets the result against the sheets in play.
None of them stores anything.
"""
