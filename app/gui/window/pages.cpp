#include "gui/window/pages.h"

#include "gui/compare/compare_page.h"
#include "gui/console/console_page.h"
#include "gui/flame/flame_page.h"
#include "gui/overview/overview_page.h"
#include "gui/size/size_page.h"
#include "gui/stages/stages_page.h"
#include "gui/system/system_page.h"
#include "gui/timeline/timeline_page.h"

namespace cyclesight {

std::vector<Page *> makePages(ViewState &state)
{
    std::vector<Page *> pages;
    pages.push_back(new OverviewPage(state));
    pages.push_back(new TimelinePage(state));
    pages.push_back(new FlamePage(state));
    pages.push_back(new ComparePage(state));
    pages.push_back(new StagesPage(state));
    pages.push_back(new SystemPage(state));
    pages.push_back(new SizePage(state));
    pages.push_back(new ConsolePage(state));
    return pages;
}

} // namespace cyclesight
