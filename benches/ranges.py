"""Range conditions beside DuckDB. The options are those of tables.py."""

import sys
from pathlib import Path
from random import Random

sys.dont_write_bytecode = True

from tables import Workload, day, main, write_table


def generate_zones(folder: Path, rows: int, rng: Random) -> None:
    zones, width = 1 + rows // 10, 45
    write_table(
        folder / "parcels.csv",
        "parcel,postcode",
        ((f"Parcel{n}", rng.randrange(zones * width)) for n in range(rows)),
    )
    write_table(
        folder / "zones.csv",
        "zone,low,high",
        ((f"Zone{n}", n * width, (n + 1) * width - 1) for n in range(zones)),
    )


ZONES = Workload(
    name="zones",
    generate=generate_zones,
    views="",
    selects=[
        """
            SELECT zone, parcel FROM 'parcels.csv' JOIN 'zones.csv'
            ON low <= postcode AND postcode <= high""",
    ],
)


def generate_windows(folder: Path, rows: int, rng: Random) -> None:
    suppliers = 1 + rows // 500
    write_table(
        folder / "invoices.csv",
        "invoice,supplier,sent",
        (
            (f"Invoice{n}", f"Supplier{rng.randrange(suppliers)}", day(rng, 2027, 5))
            for n in range(rows)
        ),
    )


WINDOWS = Workload(
    name="windows",
    generate=generate_windows,
    views="CREATE TABLE invoices AS FROM 'invoices.csv';\n",
    selects=[
        """
            SELECT b.invoice, a.invoice FROM invoices a JOIN invoices b
            ON a.supplier = b.supplier AND a.sent < b.sent AND b.sent <= a.sent + 3""",
    ],
)

if __name__ == "__main__":
    main((ZONES, WINDOWS))
