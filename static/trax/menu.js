// On a phone the menu is a strip, which may have scrolled the current page out of sight.
"use strict";

const current = document.querySelector(".menu [aria-current]");
if (current) current.closest(".menu").scrollLeft = current.offsetLeft - innerWidth / 3;
