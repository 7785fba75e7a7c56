#pragma once

#include <memory>
#include <vector>

namespace cyclesight {

/// A vector that cannot be changed, so that its copies can share the elements.
template <typename Element>
class SharedList {
public:
    SharedList() : SharedList(std::vector<Element>()) {}
    explicit SharedList(std::vector<Element> elements)
        : m_elements(std::make_shared<const std::vector<Element>>(std::move(elements)))
    {
    }

    operator const std::vector<Element> &() const { return *m_elements; }
    const Element *begin() const { return m_elements->data(); }
    const Element *end() const { return begin() + size(); }
    std::size_t size() const { return m_elements->size(); }
    bool empty() const { return m_elements->empty(); }
    const Element &operator[](std::size_t index) const { return (*m_elements)[index]; }
    const Element &at(std::size_t index) const { return m_elements->at(index); }

private:
    std::shared_ptr<const std::vector<Element>> m_elements;
};

} // namespace cyclesight
