"""The screens of Orange or Lemon?"""
