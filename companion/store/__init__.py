"""Everything Quartermaster keeps on disk. Internal: only the formats are promised."""
