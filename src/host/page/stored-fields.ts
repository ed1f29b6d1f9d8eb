/** The fields of a JSON object in `localStorage`; none if it is missing or damaged, or storage is blocked. */
export function storedFields(key: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? '{}') };
  } catch {
    return {};
  }
}
