#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace cyclesight {

/// Borrows a T that is expensive to make, in the state that its last user left. Threads that work at once get one each.
/// A thread_local cannot do this job, because MinGW runs its destructor after it has freed its memory.
template <typename T>
class Reused {
public:
    Reused()
    {
        const std::lock_guard lock(shelf().mutex);
        if (shelf().items.empty()) {
            // So that giving it back cannot fail.
            shelf().items.reserve(++shelf().made);
            m_item = std::make_unique<T>();
        } else {
            m_item = std::move(shelf().items.back());
            shelf().items.pop_back();
        }
    }

    ~Reused()
    {
        const std::lock_guard lock(shelf().mutex);
        shelf().items.push_back(std::move(m_item));
    }

    Reused(const Reused &) = delete;
    Reused &operator=(const Reused &) = delete;

    T &operator*() const { return *m_item; }
    T *operator->() const { return m_item.get(); }

private:
    struct Shelf {
        std::mutex mutex;
        std::vector<std::unique_ptr<T>> items;
        std::size_t made = 0;
    };

    /// Never destroyed, since a worker may outlive the program's other statics.
    static Shelf &shelf()
    {
        static auto *const only = new Shelf;
        return *only;
    }

    std::unique_ptr<T> m_item;
};

} // namespace cyclesight
