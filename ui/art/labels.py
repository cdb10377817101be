"""The sheets that stickers can be printed on. Label geometry is as in gLabels 3.4's templates."""

from dataclasses import dataclass

from ui.art.pen import Size


@dataclass(frozen=True)
class LabelSheet:
    paper: str
    label_mm: Size
    grid: tuple[int, int]  # labels across and down
    first_mm: Size  # from the sheet's top left corner to the first label's
    pitch_mm: Size

    def corners_mm(self) -> list[Size]:
        """Each label's top left corner, in reading order."""
        (left, top), (step_x, step_y), (across, down) = self.first_mm, self.pitch_mm, self.grid
        return [(left + x * step_x, top + y * step_y) for y in range(down) for x in range(across)]


LABEL_SHEETS = {
    "avery-l7651": LabelSheet("a4", (38.1, 21.2), (5, 13), (4.7, 10.9), (40.6, 21.2)),
    "avery-l7160": LabelSheet("a4", (64.0, 38.1), (3, 7), (7.5, 15.5), (66.04, 38.1)),
    "herma-4270": LabelSheet("a4", (38.0, 21.2), (5, 13), (9.5, 10.5), (38.0, 21.2)),
    "avery-5160": LabelSheet("letter", (66.675, 25.4), (3, 10), (3.97, 12.7), (70.64, 25.4)),
    "avery-8195": LabelSheet("letter", (44.45, 16.92), (4, 15), (7.54, 13.49), (51.59, 16.916)),
    "avery-6570": LabelSheet("letter", (44.45, 31.75), (4, 8), (12.7, 12.7), (49.225, 31.75)),
}
