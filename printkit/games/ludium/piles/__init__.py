"""Ballot spreadsheets: the entry workbooks that go out, and the piles that come back."""
