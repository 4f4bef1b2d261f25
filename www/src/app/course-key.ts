export const KEY_PREFIX = "rehearse:";

/**
 * Names everything that this course stores: the site's folder. Moodle puts a new revision into a SCORM package's
 * address at every upload, and progress must outlive that.
 */
export const COURSE_KEY: string = `${KEY_PREFIX}${new URL(".", location.href).pathname.replace(
  /(\/pluginfile\.php\/\d+\/mod_scorm\/content\/)\d+\//,
  "$1",
)}`;
