internal fun feature() = Runtime.version().feature()
