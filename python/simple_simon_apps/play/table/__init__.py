"""The cards on the screen: a `View` is laid out, painted on a canvas, and shown by a widget."""
