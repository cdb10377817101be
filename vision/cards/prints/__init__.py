"""Finding taught cards in a picture by their print: propose a pose, align it, then prove it.

A pose is a homography from a taught picture's pixels to the photo's.
"""
