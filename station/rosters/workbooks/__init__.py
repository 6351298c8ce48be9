"""Reading xlsx, ods and xls, which is done in a process of its own.

Calamine sets memory aside for every cell between a sheet's corners, and aborts if it cannot. So
`reader` runs it under limits, where neither that nor its work can stop the station. Nothing here
imports `rules`, which would triple the time that the process takes to start.
"""
