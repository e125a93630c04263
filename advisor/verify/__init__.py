"""`advisor verify`: whether a running server gives right answers, judged without reference outputs."""
