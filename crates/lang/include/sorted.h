// <set> and <map>, as sorted vectors. The unordered kinds are the same.
#include <vector>

namespace std {
template <class Key, class Item, class Less> class __sorted {
protected:
    vector<Item> items_;

    static const Key& key_of(const Item& item) {
        if constexpr (is_same_v<remove_cv_t<Key>, remove_cv_t<Item>>) {
            return item;
        } else {
            return item.first;
        }
    }

public:
    using value_type = Item;
    using iterator = Item*;
    using const_iterator = const Item*;

    size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    Item* begin() const { return items_.begin(); }
    Item* end() const { return items_.end(); }
    void clear() { items_.clear(); }

    Item* lower_bound(const Key& key) const {
        auto is_before = [](const Item& item, const Key& sought) { return Less()(key_of(item), sought); };
        return std::lower_bound(begin(), end(), key, is_before);
    }

    Item* find(const Key& key) const {
        Item* place = lower_bound(key);
        return place != end() && !Less()(key, key_of(*place)) ? place : end();
    }

    size_t count(const Key& key) const { return find(key) != end(); }

    pair<Item*, bool> insert(const Item& item) {
        Item* known = find(key_of(item));
        if (known != end()) return {known, false};
        return {items_.insert(lower_bound(key_of(item)), item), true};
    }

    template <class Other> void insert(Other* first, Other* last) {
        for (; first != last; ++first) insert(*first);
    }

    template <class... Parts> pair<Item*, bool> emplace(const Parts&... parts) { return insert(Item(parts...)); }
    Item* erase(Item* place) { return items_.erase(place); }

    size_t erase(const Key& key) {
        size_t found = count(key);
        if (found) erase(find(key));
        return found;
    }
};

template <class Key, class Less = less<Key>> struct set : __sorted<Key, Key, Less> {
    set() {}
    set(initializer_list<Key> all) { this->insert(all.begin(), all.end()); }
    template <class Other> set(Other* first, Other* last) { this->insert(first, last); }
};

template <class Key, class T, class Less = less<Key>> struct map
    : __sorted<Key, pair<remove_cv_t<Key>, remove_cv_t<T>>, Less> {
    map() {}
    map(initializer_list<pair<remove_cv_t<Key>, remove_cv_t<T>>> all) { this->insert(all.begin(), all.end()); }

    T& operator[](const Key& key) { return this->insert({key, T()}).first->second; }

    T& at(const Key& key) const {
        if (!this->count(key)) __fail("map.count(key)");
        return this->find(key)->second;
    }
};

template <class Key> using unordered_set = set<Key>;
template <class Key, class T> using unordered_map = map<Key, T>;
} // namespace std
