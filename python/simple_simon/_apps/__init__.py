"""Programs that use the library. The library never imports them."""
