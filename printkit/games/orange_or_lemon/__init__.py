"""Orange or Lemon?, the Scottish Convention of 1689."""
