#include "writers/output/csv_cells.h"

#include <iomanip>
#include <sstream>

namespace cyclesight {

std::string textCell(const std::string &name)
{
    std::string text = validUtf8(name);
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos) {
        text.insert(text.begin(), '\'');
    }
    std::ostringstream cell;
    cell << std::quoted(text, '"', '"');
    return std::move(cell).str();
}

std::string fieldCells(const Fields &fields, std::string Field::*part)
{
    std::string cells;
    for (const Field &field : fields) {
        cells += ',' + field.*part;
    }
    return cells;
}

} // namespace cyclesight
