"""Paints faces that the demo's painter lacks. Nothing here is shared with the training scenes."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ui.demo.dice import IVORY, PaintedDie, paint_dice

FACE_PX = 200
RED_INK = (40, 30, 200)


def felt(width=800, height=450):
    return np.full((height, width, 3), (60, 105, 50), np.uint8)


def _bare():
    return np.zeros((FACE_PX, FACE_PX), np.uint8)


def pips(radius, *places):
    """Lengths are in hundredths of half a side, from the face's centre."""
    face = _bare()
    for x, y in places:
        cv2.circle(face, (100 + x, 100 + y), radius, 255, -1)
    return face


def numeral(value):
    face = Image.fromarray(_bare())
    font = ImageFont.load_default(150)
    ImageDraw.Draw(face).text((100, 100), str(value), 255, font, "mm", stroke_width=3)
    return np.asarray(face)


def anchor():
    face = _bare()
    cv2.line(face, (100, 50), (100, 160), 255, 16)
    cv2.line(face, (70, 72), (130, 72), 255, 14)
    cv2.ellipse(face, (100, 110), (55, 50), 0, 10, 170, 255, 16)
    return face


def moon():
    return pips(62, (0, 0)) & ~pips(50, (30, -12))


def with_face(picture, ink, x, y, side_px=48, angle_deg=0, paint=IVORY, *, under=None):
    """A copy with one more die, whose top shows `ink`. `under` is a second shape and its colour."""
    body, colour = paint
    picture = paint_dice(picture, [PaintedDie(1, x, y, side_px, angle_deg, (body, body))])
    warp = cv2.getRotationMatrix2D((100, 100), -angle_deg, side_px / FACE_PX)
    warp[:, 2] += (x - 100, y - 100)
    for shape, shade in [*([under] if under else []), (ink, colour)]:
        soft = cv2.GaussianBlur(shape, (0, 0), 0.4 * FACE_PX / side_px)
        alpha = cv2.warpAffine(soft, warp, picture.shape[1::-1])[..., None] / np.float32(255)
        picture = (picture * (1 - alpha) + alpha * shade).astype(np.uint8)
    return picture


def with_domino(picture, values, x, y, half_px=60):
    """A copy with an upright white domino on it."""
    corners = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)]
    picture, reach = picture.copy(), half_px // 2
    cv2.rectangle(picture, (x - reach + 2, y - half_px + 3, half_px, 2 * half_px), (35, 60, 30), -1)
    cv2.rectangle(picture, (x - reach, y - half_px, half_px, 2 * half_px), IVORY[0], -1)
    cv2.line(picture, (x - reach + 5, y), (x + reach - 5, y), IVORY[1], max(2, half_px // 20))
    for value, middle in zip(values, (y - reach, y + reach), strict=True):
        for across, down in corners[: value // 2 * 2] + [(0, 0)] * (value % 2):
            centre = (round(x + across * 0.27 * half_px), round(middle + down * 0.27 * half_px))
            cv2.circle(picture, centre, half_px // 11, IVORY[1], -1, cv2.LINE_AA)
    return picture
