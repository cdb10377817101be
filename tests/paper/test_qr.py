import cv2
import numpy as np
import pytest

from ui.art.qr import QrArt


@pytest.mark.parametrize("text", ["7", "http://192.168.1.20:8765/#Zq3_x-0123456789abcdEF"])
def test_a_qr_code_reads_back_at_the_size_of_a_small_screen(text):
    picture = np.asarray(QrArt(text).picture((280, 280), 1).convert("L"))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == text
