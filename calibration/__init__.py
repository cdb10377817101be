"""Setting a camera up: advice on its picture, its lens, and holding its exposure."""
