import { errors } from "./errors";
import { house } from "./house";
import { table } from "./table";

export const en = { ...table, ...house, errors };
