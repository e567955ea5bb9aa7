"""The event in a browser. Like `cli`, it holds no rule."""
