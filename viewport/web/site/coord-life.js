// The one script that a page needs for <coord-life>. It works as a classic script or as a module.
import("./element.js");
